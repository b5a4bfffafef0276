"""The one path by which every rollout reaches the engine, here or on an executor's workers."""

from nardy._rollouts.packed_batch import Outcome, PackedBatch
from nardy._rollouts.run import Run, RunOptions, job_identity

__all__ = ["Outcome", "PackedBatch", "Run", "RunOptions", "job_identity"]
