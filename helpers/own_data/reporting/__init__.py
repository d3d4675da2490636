"""What is handed over: figures, predictions, the model, and a report."""
