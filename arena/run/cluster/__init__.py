"""Runs batches on Dask workers that share no files with the organiser."""
