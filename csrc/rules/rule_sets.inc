/* Every rule set, in the order of ttt_rules. RULE_SET(name) stands for a `ttt_name_rules`. */
RULE_SET(plain)
RULE_SET(gravity)
RULE_SET(misere)
RULE_SET(exact)
RULE_SET(torus)
RULE_SET(cube)
