"""Online learning on a finite class: the optimal mistakes, and games between learners and adversaries."""

from .game import Adversary, Game, Learner
from .optimum import mistakes
from .outcomes import Mistakes, MistakesTable, Play
from .playing import play

__all__ = ["Adversary", "Game", "Learner", "Mistakes", "MistakesTable", "Play", "mistakes", "play"]
