"""Lesson 14. A table flows one way: `reading`, `declaring`, `fitting`, `reporting`."""
