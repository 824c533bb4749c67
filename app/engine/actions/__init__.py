"""The few effects that all special actions are made of."""
