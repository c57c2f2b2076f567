# Models and coding agents. None is used unless it is named here.
# `loop schema agents` describes every key.
