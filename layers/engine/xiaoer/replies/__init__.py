"""Reply tools, routing and the channel protocol."""
