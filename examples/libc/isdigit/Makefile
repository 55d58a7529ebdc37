include ../rules.mk
