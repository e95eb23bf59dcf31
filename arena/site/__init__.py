"""The live contest site: a Django application, and the processes that play its ladder."""
