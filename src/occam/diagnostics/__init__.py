"""Classical checks of a model, under the field's names. They measure, and decide nothing.

Each gives a statistic, or the log of a p-value. `verdict.thresholds` says how much is too much.
"""
