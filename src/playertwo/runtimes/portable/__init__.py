"""The parts of a runtime that the Python toolkit has no use for. Only the generator reads them."""
