"""Two players that a user might write."""


class Always:
    def __init__(self, answer):
        self.answer = answer

    def start(self, game):
        pass

    def predict(self, point):
        return self.answer() if callable(self.answer) else self.answer

    def update(self, point, label):
        pass


class Contrary:
    def __init__(self, points=None):
        self.points = points

    def start(self, game, random):
        return self.points

    def label(self, point, prediction):
        return min((0, 1), key=lambda label: prediction.get(label, 0))
