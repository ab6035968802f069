"""Language models: providers, advisors and the tool loop."""
