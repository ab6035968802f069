"""The catalogue: what the shop sells, and how a question about it is read and answered."""
