"""The run-time library of the object tier. Start at `calculator.py`."""
