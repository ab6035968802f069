"""What a message asks of the catalogue, about which products, and how sure that reading is."""
