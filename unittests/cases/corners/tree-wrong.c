// A tree may branch.
// ARGS: -func {} --funcname function --summname summary --depth 3
// EXPECT: Neither
struct tree {
  struct tree *left, *right;
};

int function(struct tree* t) { return t ? 1 + function(t->left) + function(t->right) : 0; }

int summary(struct tree* t) { return t ? 1 + summary(t->left ? t->left : t->right) : 0; }
