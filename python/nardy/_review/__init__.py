"""Judging every decision of a match, and showing the verdict."""

from nardy._review.decisions import Choice, Decision, GameReview, PlayerReview
from nardy._review.report import Review, review

__all__ = ["Choice", "Decision", "GameReview", "PlayerReview", "Review", "review"]
