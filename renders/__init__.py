"""Rendering of views as images."""
