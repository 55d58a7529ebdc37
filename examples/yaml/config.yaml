func: ../libc/memcpy/concrete.c
summ: ../libc/memcpy/memcpy.c
compile: x86
argspec: argspec.yaml
