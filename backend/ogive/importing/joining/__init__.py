"""Reads several files as one exam: each file of answers is a class, and any other file is a key."""
