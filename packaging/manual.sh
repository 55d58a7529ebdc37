#!/usr/bin/env bash
# manual.sh TOOL prints the manual page. All that it says of a command comes from that command's --help.
set -euo pipefail
tool=$1

escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./'; }

# Indented lines are a table if a title with a colon comes before them, and examples if not.
to_roff() {
  escape | awk '
    function end_examples() { if (in_examples) print ".EE\n.RE"; in_examples = 0 }
    /^$/ { end_examples(); in_table = 0; print ".PP"; next }
    /^Usage: / { print ".B " substr($0, 8); next }
    /^[A-Z][a-z]*:$/ { in_table = 1; print ".SS " substr($0, 1, length($0) - 1); next }
    /^  / && in_table {
      line = substr($0, 3); match(line, /  +/)
      print ".TP\n.B " substr(line, 1, RSTART - 1) "\n\\&" substr(line, RSTART + RLENGTH); next
    }
    /^  / { if (!in_examples) print ".RS\n.EX"; in_examples = 1; print substr($0, 3); next }
    { end_examples(); print }
    END { end_examples() }'
}

commands=$("$tool" --help | sed '1,/^Commands/d')

cat <<END
.TH SUMMBV 1 "" "$("$tool" --version)" "User Commands"
.SH NAME
summbv \- a symbolic executor for C
.SH SYNOPSIS
.B summbv
.RI [ COMMAND "] [" OPTIONS ]
.SH DESCRIPTION
Each answer is a proof for the stated bounds, an input that shows a fault or a difference,
or Unknown with the reason.
END
printf 'Commands:\n%s\n' "$commands" | to_roff

while read -r name _; do
  echo ".SH SUMMBV ${name^^}"
  "$tool" "$name" --help | to_roff
done <<<"$commands"

cat <<'END'
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The full manual and the examples are in
.I share/doc/summbv
under the installation's prefix.
END
