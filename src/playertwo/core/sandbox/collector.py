"""Keeping large copies from setting off Python's garbage collector.

It counts each object that has lived for a while as likely garbage, so copying a large state would
bring on a full collection, and a dropped frame, every few copies. Most copies are freed by their
reference counts alone. So a full collection is made only once memory has really grown.
"""

import gc
import sys

#: In blocks of memory, of which an object has one or two. A million are about 60 MB.
_GROWTH_ALLOWED = 1_000_000
_SLICES_A_LOOK = 16  # counting the blocks takes a while


class _Collector:
    def __init__(self) -> None:
        self._is_held_off = False
        self._slices = 0
        self._fewest_blocks = sys.maxsize

    def hold_off(self) -> None:
        """Until the end of this slice. A program that manages the collector itself is left to."""
        if not self._is_held_off and gc.isenabled() and not gc.get_freeze_count():
            self._is_held_off = True
            gc.disable()

    def resume(self) -> None:
        if not self._is_held_off:
            return
        self._is_held_off = False
        gc.freeze()
        gc.unfreeze()  # which has moved all that is new to the oldest generation, uncounted
        gc.enable()
        self._slices += 1
        if self._slices % _SLICES_A_LOOK == 1:
            blocks = sys.getallocatedblocks()
            if blocks - self._fewest_blocks > _GROWTH_ALLOWED:
                gc.collect()
                self._fewest_blocks = sys.getallocatedblocks()
            self._fewest_blocks = min(self._fewest_blocks, blocks)


collector = _Collector()
