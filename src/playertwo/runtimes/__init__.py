"""The toolkit's opponent for other languages. docs/architecture.md says how it is made."""
