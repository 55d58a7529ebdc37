// A list of symbolic length gives its bytes in order.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Exact
int function(size_t n) { return n > 1 ? 7 : n == 1 ? 0 : -1; }

int summary(size_t n) {
  list_t l = lst_nbytes(7, n);
  if (lst_empty(l)) return -1;
  l = lst_tl(l);
  return lst_empty(l) ? 0 : lst_hd(l);
}
