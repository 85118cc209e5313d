"""What a team would otherwise deploy: Zhu's model in vmdpy, PyTorch and scikit-learn, on one thread.

Reads captures as JSON on standard input, and prints milliseconds as JSON. The network has the layers of our `hybrid`
recipe, and sees as many inputs in training.
"""
import json
import sys
import time

import numpy as np
import torch
from sklearn.svm import SVC
from torch import nn
from vmdpy import VMD

INPUTS_SEEN = 9000

torch.set_num_threads(1)


def modes_of(axis):
    return VMD(axis, 2500, 0, 6, 0, 1, 1e-7)[0]


def denoise(capture):
    return np.concatenate([modes_of(axis)[:5] for axis in capture]).astype('float32')


def train(inputs, labels):
    network = nn.Sequential(
        nn.Conv1d(15, 16, 21), nn.ReLU(), nn.MaxPool1d(3),
        nn.Conv1d(16, 32, 13), nn.ReLU(), nn.MaxPool1d(3),
        nn.Flatten(), nn.Linear(32 * 10, 64), nn.ReLU())
    classifier = nn.Sequential(network, nn.Linear(64, 2))
    optimiser = torch.optim.Adam(classifier.parameters())
    for _ in range(round(INPUTS_SEEN / len(inputs))):
        for batch in torch.randperm(len(inputs)).split(32):
            optimiser.zero_grad()
            nn.functional.cross_entropy(classifier(inputs[batch]), labels[batch]).backward()
            optimiser.step()
    with torch.no_grad():
        return network.eval(), SVC(C=0.6, gamma=0.06).fit(network(inputs), labels)


def milliseconds_each(work, items):
    started = time.perf_counter()
    results = [work(item) for item in items]
    return 1000 * (time.perf_counter() - started) / len(items), results


given = {name: np.array(captures).reshape(-1, 3, 150) for name, captures in json.load(sys.stdin).items()}
denoising, own = milliseconds_each(denoise, given['own'])
# Denoising is not part of training, so a few strangers' captures stand in for all five negatives to each positive.
others = [denoise(capture) for capture in given['others']]
negatives = [others[i % len(others)] for i in range(5 * len(own))]
examples = torch.tensor(np.array(own + negatives)), torch.tensor([1] * len(own) + [0] * len(negatives))
train(*examples)  # warms PyTorch up
training, [(network, svm)] = milliseconds_each(lambda pair: train(*pair), [examples])

with torch.no_grad():
    features, embedded = milliseconds_each(lambda modes: network(torch.tensor(modes[None])).numpy(), own)
deciding, _ = milliseconds_each(svm.decision_function, embedded)
vmd, _ = milliseconds_each(modes_of, given['own'][:60].reshape(-1, 150))
json.dump({'vmd': vmd, 'denoise': denoising, 'features': features, 'decision': deciding, 'training': training}, sys.stdout)
