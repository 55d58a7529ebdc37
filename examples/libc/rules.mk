# `make run` validates the summary that config.txt names. `make test` also checks the verdict.
SUMMBV ?= $(or $(shell command -v summbv),../../../build/bin/summbv)
VERDICT ?= Exact

.PHONY: run test

run:
	"$(SUMMBV)" -config config.txt

test: run
	@"$(SUMMBV)" -config config.txt --json - | grep -q '"result": "$(VERDICT)"' || \
	  { echo 'Test Failed: the verdict is not $(VERDICT)'; exit 1; }
	@echo 'Test Passed!'
