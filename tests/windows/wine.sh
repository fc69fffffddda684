#!/bin/sh
# Runs a Windows program, in the prefix that `./dev test windows` has made: wine.sh PROGRAM ARGS...
# Wine takes the encoding of arguments and file names from the locale.
LC_ALL=C.UTF-8 WINEDEBUG=${WINEDEBUG:--all} WINEPREFIX=${NOISEC_WINE_PREFIX:?} exec wine "$@"
