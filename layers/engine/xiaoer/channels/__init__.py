"""One file for each way to reach a customer or the staff."""
