name: Hill shop
understanding: {encoder: none}
