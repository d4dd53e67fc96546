"""Times the gradient of one workload in JAX.

Takes the workload's name as an argument, and its arguments as a JSON object on standard input.
Prints the time and the gradient of each form in which the workload is written here.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_enable_x64", True)
# Every result is waited for, so handing the call to another thread would only add latency.
jax.config.update("jax_cpu_enable_async_dispatch", False)

# As in PeersBenchmark, the time is the mean of the best window.
WINDOWS = 5
WINDOW_SECONDS = 0.2


def gmm(logWeights: Array, means: Array, factors: Array, points: Array, *, points_last: bool) -> Array:
    """Whitens all points for all components in one matrix product."""
    (components, d), n = means.shape, len(points)
    # Each entry of a triangle is picked from its factor, or from a zero after it.
    source = np.full((d, d), factors.shape[1])
    source[np.diag_indices(d)] = np.arange(d)
    source.T[np.triu_indices(d, 1)] = np.arange(d, factors.shape[1])
    entries = jnp.hstack([jnp.exp(factors[:, :d]), factors[:, d:], jnp.zeros((components, 1))])
    triangles = entries[:, source]
    affine = jnp.concatenate([triangles, -triangles @ means[:, :, None]], 2).reshape(-1, d + 1)
    homogeneous = jnp.hstack([points, jnp.ones((n, 1))])
    log_peaks = logWeights + factors[:, :d].sum(1)
    if points_last:
        squares = jnp.square(affine @ homogeneous.T).reshape(components, d, n).sum(1)
        log_densities = jax.nn.logsumexp(log_peaks[:, None] - squares / 2, 0)
    else:
        squares = jnp.square(homogeneous @ affine.T).reshape(n, components, d).sum(2)
        log_densities = jax.nn.logsumexp(log_peaks - squares / 2, 1)
    return log_densities.sum() - n * jax.nn.logsumexp(logWeights) - jnp.square(entries).sum() / 2


def llsq(coefficients: Array, samples: int) -> Array:
    t = jnp.linspace(-1, 1, samples)
    return jnp.square(jnp.sign(t) - jnp.polyval(coefficients[::-1], t)).sum() / 2


def lse(x: Array) -> Array:
    return jax.nn.logsumexp(x)


def lstm(layers: Array, ends: Array, start: Array, symbols: Array) -> Array:
    """Scans one layer at a time, so that all but the recurrence is done for all symbols at once."""
    signals = ends[0] * symbols[:-1]
    for (weights, biases), (hidden, cell) in zip(
        layers.reshape(len(layers) // 2, 2, 4, -1), start.reshape(len(start) // 2, 2, -1)
    ):

        def advance(state: tuple[Array, Array], gates: tuple[Array, Array]) -> tuple[tuple[Array, Array], Array]:
            (hidden, cell), (forget, output) = state, gates
            write = jax.nn.sigmoid(weights[1] * hidden + biases[1])
            cell = forget * cell + write * jnp.tanh(weights[3] * hidden + biases[3])
            hidden = output * jnp.tanh(cell)
            return (hidden, cell), hidden

        forgets = jax.nn.sigmoid(weights[0] * signals + biases[0])
        outputs = jax.nn.sigmoid(weights[2] * signals + biases[2])
        _, signals = jax.lax.scan(advance, (hidden, cell), (forgets, outputs))
    scores = ends[1] * signals + ends[2]
    log_denominators = jnp.log(jnp.exp(scores).sum(1, keepdims=True) + 2)
    return (symbols[1:] * (log_denominators - scores)).mean()


def ode(rates: Array, steps: int) -> Array:
    h = 2 / steps

    def slope(y: Array) -> Array:
        return rates * jnp.concatenate([jnp.ones(1), y[:-1]])

    def step(_: int, y: Array) -> Array:
        k1 = slope(y)
        k2 = slope(y + h / 2 * k1)
        k3 = slope(y + h / 2 * k2)
        k4 = slope(y + h * k3)
        return y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)

    return jax.lax.fori_loop(0, steps, step, jnp.zeros_like(rates))[-1]


# For each workload, how many of its first arguments are inputs, and its forms.
WORKLOADS: dict[str, tuple[int, list[Callable[..., Array]]]] = {
    "gmm": (3, [partial(gmm, points_last=True), partial(gmm, points_last=False)]),
    "llsq": (1, [llsq]),
    "lse": (1, [lse]),
    "lstm": (2, [lstm]),
    "ode": (1, [ode]),
}


def mean_seconds(call: Callable[[], object]) -> float:
    calls, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < WINDOW_SECONDS:
        jax.block_until_ready(call())
        calls += 1
    return elapsed / calls


def measure(form: Callable[..., Array], inputs: int, arguments: dict[str, object]) -> dict[str, object]:
    """Arrays are on the device beforehand, and sizes are known to the compiler."""
    arrays = [jnp.asarray(np.array(value)) for value in arguments.values() if isinstance(value, list)]
    sizes = {name: value for name, value in arguments.items() if isinstance(value, int)}
    derivative = jax.value_and_grad(partial(form, **sizes), tuple(range(inputs)))
    call = partial(jax.jit(derivative).lower(*arrays).compile(), *arrays)
    gradient = np.concatenate([np.ravel(part) for part in call()[1]])
    seconds = min(mean_seconds(call) for _ in range(WINDOWS))
    return {"milliseconds": 1000 * seconds, "gradient": gradient.tolist()}


if __name__ == "__main__":
    inputs, forms = WORKLOADS[sys.argv[1]]
    arguments = json.load(sys.stdin)
    json.dump([measure(form, inputs, arguments) for form in forms], sys.stdout)
