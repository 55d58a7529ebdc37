VERDICT = Under-approximation
include ../rules.mk
