"""The model and its training loop.

This package needs only torch and NumPy and stays valid on Python 3.12, so a prepared run folder
can be trained on a GPU machine with an older stack: `python -m training.core RUN_FOLDER`.
"""
