"""Online learning on a finite class: the optimal mistakes, and games between learners and adversaries."""
