"""Teaches `strong` its nets by self-play: `python -m app.bots.training`."""
