"""The one path by which every rollout reaches the engine, here or on an executor's workers."""
