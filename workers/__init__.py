"""Celery tasks around the pipeline's stages."""
