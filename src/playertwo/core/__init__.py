"""What every game is made of: buttons, rules, frames, random numbers and replays."""
