"""The other classifiers in Table 4 of Zhu et al., untuned. zhu-table-4.ts sends captures on stdin and reads the risks."""
import json
import sys

import numpy as np
from hmmlearn.hmm import GaussianHMM
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, OneClassSVM
from tslearn.metrics import cdist_dtw

NEGATIVES_PER_POSITIVE = 5
DTW_TEMPLATES = 20


def two_classes(own, others):
    return np.vstack([own, others]), np.repeat([1, 0], [len(own), len(others)])


def as_series(rows):
    return rows.reshape(len(rows), -1, 3)


def binary_svm(own, others, probes):
    return -SVC().fit(*two_classes(own, others)).decision_function(probes)


def one_class_svm(own, _others, probes):
    svm = OneClassSVM(nu=0.1).fit(own)
    return -svm.score_samples(probes) / svm.offset_


def random_forest(own, others, probes):
    return RandomForestClassifier(random_state=0).fit(*two_classes(own, others)).predict_proba(probes)[:, 0]


def nearest_template(own, _others, probes):
    templates = own[np.linspace(0, len(own) - 1, min(len(own), DTW_TEMPLATES)).astype(int)]
    distances = cdist_dtw(as_series(probes), as_series(templates), global_constraint='sakoe_chiba', sakoe_chiba_radius=15)
    return distances.min(axis=1)


def hidden_markov_model(own, _others, probes):
    series = as_series(own)
    model = GaussianHMM(n_components=6, n_iter=15, random_state=0)
    model.fit(np.vstack(series), [series.shape[1]] * len(series))
    return np.array([-model.score(probe) for probe in as_series(probes)])


CLASSIFIERS = {
    'SVM on statistics': ('statistics', binary_svm),
    'HMM': ('samples', hidden_markov_model),
    'Random forest on statistics': ('statistics', random_forest),
    'DTW': ('samples', nearest_template),
    'One-class SVM on statistics': ('statistics', one_class_svm),
}


def risks_in_fold(people, fold, view, classify):
    background = np.array([row for i in fold['background'] for side in people[i].values() for row in side[view]])
    scale = StandardScaler().fit(background).transform if view == 'statistics' else np.array
    probes = scale([row for i in fold['tested'] for row in people[i]['probe'][view]])
    whose = np.array([i for i in fold['tested'] for _ in people[i]['probe'][view]])
    for owner in fold['tested']:
        own = scale(people[owner]['enrol'][view])
        others = scale(np.random.default_rng(0).permutation(background)[:NEGATIVES_PER_POSITIVE * len(own)])
        risks = classify(own, others, probes)
        yield {'own': risks[whose == owner].tolist(), 'foreign': risks[whose != owner].tolist()}


def main():
    data, results = json.load(sys.stdin), {}
    for name, (view, classify) in CLASSIFIERS.items():
        print(f'{name}…', file=sys.stderr)
        results[name] = [risks for fold in data['folds'] for risks in risks_in_fold(data['people'], fold, view, classify)]
    json.dump(results, sys.stdout, allow_nan=False)


if __name__ == '__main__':
    main()
