"""Reads the tables that `fastttt label` takes. docs/label.md gives the rules.

Every line is a board, a bad row, or plainly no data. The first lines settle how all are read:

    records     bytes -> numbered lines -> fields
    sheet       the header, and what each column holds
    search      the board's columns, by cell_names or as a run of marks
    settings    the columns for k and the rules, and with sides, for who moves
    table       a row -> its Board
"""
