"""Draws the demo's pixel art."""
