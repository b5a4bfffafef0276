"""Judging every decision of a match, and showing the verdict."""

from nardy._review.decisions import Choice, Decision, GameReview, PlayerReview
from nardy._review.reading import read_review
from nardy._review.report import Review
from nardy._review.reviewer import review

__all__ = ["Choice", "Decision", "GameReview", "PlayerReview", "Review", "read_review", "review"]
