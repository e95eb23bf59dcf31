"""Fits the champion's networks to its lessons, by Adam."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.random import Generator
from scipy.special import expit, softmax

from arena.games.auction.engine.champion.forecast import (
    CURVES,
    NARROWEST,
    SHIFT_UNITS,
    SHIFTS,
    TELLING,
    WIDTHS,
)
from arena.games.auction.engine.champion.network import FORECASTER, MODEL_FILE, VALUER, Array, Network

NETWORK = np.dtype([(name, kind.item, kind.shape) for name, kind in Network._fields_])
BATCH = 512
LAYERS = ("first", "second", "last")
_UNITS = np.array(SHIFT_UNITS, np.float32)
_UNFORESEEN = 1e-4  # the chance of any bid at all, so that a freak cannot upset the fit

# From a batch's outputs and lessons to its mean loss, and the slope of each lesson's loss by each output.
Loss = Callable[[Array, Array], tuple[float, Array]]


def shipped_model() -> Array:
    return np.fromfile(MODEL_FILE, NETWORK)


def blank_model(dice: Generator) -> Array:
    """Its outputs are all 0: it values a position by the superleaves alone."""
    model = np.zeros(2, NETWORK)
    for layer in LAYERS[:-1]:
        model[layer] = dice.normal(0, model[layer].shape[1] ** -0.5, model[layer].shape)
    return model


def value_loss(outputs: Array, lessons: Array) -> tuple[float, Array]:
    slopes = np.zeros_like(outputs)
    errors = slopes[:, 0] = outputs[:, 0] - lessons["target"]
    return float(np.mean(errors**2) / 2), slopes


def forecast_loss(outputs: Array, lessons: Array) -> tuple[float, Array]:
    """The surprise at the bid, plus the squared error in what it told of the letter's worth."""
    shares = softmax(outputs[:, :SHIFTS], axis=1)
    extra = np.exp(outputs[:, WIDTHS:TELLING].clip(-20, 5))
    widths, bids = NARROWEST + extra, lessons["bid"][:, None]
    low = (bids - 0.5 - lessons["centres"] - _UNITS * outputs[:, SHIFTS:WIDTHS]) / widths
    high = low + 1 / widths
    below = np.where(bids > 0, expit(low.clip(-30, 30)), 0)
    at_most = np.where(bids < lessons["most"][:, None], expit(high.clip(-30, 30)), 1)
    parts = shares * np.hstack([at_most - below, lessons["sharp"]])
    found = parts.sum(axis=1, keepdims=True)
    chance = found + _UNFORESEEN
    dense_low, dense_high = below * (1 - below), at_most * (1 - at_most)
    pull = shares[:, :CURVES] / chance / widths
    errors = outputs[:, TELLING] * lessons["hint"] - lessons["truth"]
    slopes = np.zeros_like(outputs)
    slopes[:, :SHIFTS] = (shares * found - parts) / chance
    slopes[:, SHIFTS:WIDTHS] = pull * (dense_high - dense_low) * _UNITS
    slopes[:, WIDTHS:TELLING] = pull * (dense_high * high - dense_low * low) * extra
    slopes[:, TELLING] = errors * lessons["hint"]
    return float(np.mean(errors**2 / 2 - np.log(chance[:, 0]))), slopes


def activations(network: Array, inputs: Array) -> list[Array]:
    """From the inputs to the outputs."""
    layers = [np.ascontiguousarray(inputs)]
    for layer in LAYERS:
        sums = layers[-1] @ network[layer] + network[f"{layer}_bias"]
        layers.append(sums if layer == LAYERS[-1] else np.maximum(sums, 0, out=sums))
    return layers


def find_gradient(network: Array, batch: Array, loss: Loss, gradient: Array) -> float:
    """Fills `gradient`, which is shaped like the network, and returns the loss."""
    *layers, outputs = activations(network, batch["inputs"])
    mean, slopes = loss(outputs, batch)
    slopes /= len(batch)
    for layer, given in zip(reversed(LAYERS), reversed(layers), strict=True):
        gradient[layer], gradient[f"{layer}_bias"] = given.T @ slopes, slopes.sum(axis=0)
        if layer != LAYERS[0]:
            slopes = (slopes @ network[layer].T) * (given > 0)
    return mean


class Learner:
    """`model` is a running mean of the networks under training, which is steadier than they are."""

    def __init__(self, model: Array) -> None:
        self.model, self._trained, self._gradient = model.copy(), model.copy(), model.copy()
        self._momentum, self._energy = np.zeros((2, *_flat(model).shape), np.float32)
        self._steps = [0, 0]

    def learn(self, positions: Array, bids: Array, rate: float, dice: Generator) -> tuple[float, float]:
        """One pass over each. Returns the valuer's loss and the forecaster's."""
        first, second = dice.spawn(2)
        with ThreadPoolExecutor() as threads:
            valuing = threads.submit(self._pass, VALUER, positions, value_loss, rate, first)
            forecasting = self._pass(FORECASTER, bids, forecast_loss, rate, second)
            return valuing.result(), forecasting

    def _pass(self, part: int, lessons: Array, loss: Loss, rate: float, dice: Generator) -> float:
        weights, steady, slope = (_flat(each)[part] for each in (self._trained, self.model, self._gradient))
        momentum, energy = self._momentum[part], self._energy[part]
        losses = []
        for batch in np.array_split(dice.permutation(len(lessons)), len(lessons) // BATCH + 1):
            losses.append(find_gradient(self._trained[part], lessons.take(batch), loss, self._gradient[part]))
            self._steps[part] += 1
            steps = self._steps[part]
            slope += 1e-4 * weights + 1e-12  # the floor keeps unused weights from the slow, smallest numbers
            momentum += 0.1 * (slope - momentum)
            energy += max(0.005, 1 / steps) * (slope * slope - energy)
            weights -= rate * min(1, steps / 100) * momentum / (np.sqrt(energy) + 1e-6)
            weights[np.abs(weights) < 1e-12] = 0
            steady += 0.005 * (weights - steady)
            steady[np.abs(steady) < 1e-12] = 0
        return float(np.mean(losses))


def _flat(model: Array) -> Array:
    return model.view(np.float32).reshape(len(model), -1)
