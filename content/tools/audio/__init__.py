"""Synthesises the demo's sound effects and music."""
