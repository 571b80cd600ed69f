"""Thinking in whole turns: runs of moves by one seat, with any chance between them."""
