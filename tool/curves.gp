\\ Point counting for "curvesmith generate" and "curvesmith complete". The command appends a call
\\ of field() and one of a function at the end of this file, and reads these lines:
\\   progress TEXT
\\   curve A B GX GY N H    in hex; the command proves it, and stops us once it has a sound one
\\   refusal TEXT

TRIES = 100000;

say(kind, text) = print(kind, " ", text);
refuse(text) = say("refusal", text); quit(1);

\\ GF(p^m), as polynomials in X modulo `polynomial`.
field(characteristic, polynomial) =
{
  p = characteristic; m = poldegree(polynomial); q = p^m;
  if (m > 1, root = ffgen(Mod(1, p) * polynomial, 'X));
}

\\ An element from its number, the sum of a_i p^i, and back.
element(k) = if (m == 1, Mod(k, p), subst(Pol(digits(k, p), 'X), 'X, root) + 0 * root);
number(e) = if (m == 1, lift(e), subst(e.pol, 'X, p));

\\ [] if it is singular.
curve(a, b) = ellinit(if (p == 2, [1, element(a), 0, 0, element(b)], [element(a), element(b)]));

\\ The order over GF(p) if the curve is defined there, which then divides its order; or else 1.
subfield_order(a, b) =
{
  if (m == 1 || max(a, b) >= p, return(1));
  ellcard(ellinit(if (p == 2, [1, a, 0, 0, b], [a, b]), p));
}

\\ The point with this x and the smaller y, or 0.
point(E, x) =
{
  my(ys = ellordinate(E, element(x)));
  if (#ys, [element(x), element(vecmin(apply(number, ys)))], 0);
}

has_order(E, P, n) = P && ellmul(E, P, n) == [0];

\\ For a small cofactor, the point of order n with the smallest x >= 1. Otherwise, h times the
\\ point with the smallest x, which starts at X if GF(p) itself has only points of other orders.
generator(a, b, n, h) =
{
  my(E = curve(a, b), first_x = if (m > 1 && max(a, b) < p, p, 1), P);
  if (h <= 16,
    for (x = 1, min(q - 1, 1000), P = point(E, x); if (has_order(E, P, n), return(P))));
  for (x = first_x, first_x + min(q, 1000),
    P = point(E, x % q);
    if (!P, next);
    P = ellmul(E, P, h / n^valuation(h, n));
    if (P == [0], next);
    for (i = 0, valuation(h, n), if (has_order(E, P, n), return(P)); P = ellmul(E, P, n)));
  refuse("n: the curve has no point of this order");
}

report(a, b, n, h, G = generator(a, b, n, h)) =
{
  say("curve", Strprintf("%x %x %x %x %x %x", a, b, number(G[1]), number(G[2]), n, h));
}

is_odd_prime(n) = type(n) == "t_INT" && n > 2 && ispseudoprime(n);

\\ Tries b = first, first + 1, ... order(E) may return 0 for a curve that it sees will not do.
search(a, first, last, order, cofactor) =
{
  for (b = first, min(last, first + TRIES),
    my(E = curve(a, b), N, h);
    say("progress", Str("counting points on curve ", b - first + 1));
    if (#E == 0, next);
    N = order(E); h = cofactor(b);
    if (is_odd_prime(N / h), report(a, b, N / h, h)));
}

\\ 0 as soon as a small factor shows. A root of the cubic is a point of order 2.
order_if_prime(E) = if (#polrootsmod('Y^3 + E.a4 * 'Y + E.a6), 0, ellsea(E, 1));

search_prime_order() = search(p - 3, if (m == 1, 1, p), q - 1, order_if_prime, b -> 1);
search_binary() = search(0, 1, q - 1, ellcard, b -> 4);
search_subfield() = search(p - 3, 1, p - 1, ellcard, b -> subfield_order(p - 3, b));

\\ Every twist of the curves with this j, as [a, b]. Where a = -3 can be had, it is.
models(j) =
{
  my(k, scales, non_square = 2);
  if (j == 0, return(vector(min(p - 1, 200), b, [0, b])));
  if (j == 1728, return(vector(min(p - 1, 200), a, [p - a, 0])));
  while (kronecker(non_square, p) != -1, non_square++);
  k = j / (1728 - j);
  scales = concat(Vec(polrootsmod('Y^2 + 1 / k)), [1, non_square]);
  [lift([3 * k * c^2, 2 * k * c^3]) | c <- scales];
}

\\ Complex multiplication: if 4p = t^2 + |disc| v^2, each root of the class polynomial is the j of
\\ curves with p + 1 - t and p + 1 + t points. Those with a prime order times 1 to 4 are reported
\\ by cofactor, then a = -3 first, then by b.
search_cm(D) =
{
  my(disc = if (-D % 4 < 2, -D, -4 * D), found = List());
  my(traces = [v[1] | v <- qfbsolve(Qfb(1, 0, -disc), 4 * p, 3)]);
  my(orders = Set(concat([p + 1 - t | t <- traces], [p + 1 + t | t <- traces])));
  my(splits = concat(vector(4, h, [[N / h, h] | N <- orders, is_odd_prime(N / h)])));
  if (#traces == 0, refuse(Str("no curve over this field has the discriminant ", disc)));
  if (#splits == 0,
    refuse(Str("no curve with the discriminant ", disc, " has a prime order times 1 to 4")));

  say("progress", Str("finding the roots of a class polynomial of degree ", qfbclassno(disc)));
  foreach (polrootsmod(polclass(disc), p), j,
    foreach (models(j), model,
      my(E = curve(model[1], model[2]), P = random(E));
      foreach (splits, s,
        if (ellmul(E, P, s[2]) != [0] && ellmul(E, P, s[1] * s[2]) == [0],
          listput(found, [s[2], model[1] != p - 3, model[2], model[1], s[1]])))));
  foreach (Set(found), c, report(c[4], c[3], c[5], c[1]));
}

\\ The prime factors of an order, as far as they can be had in seconds.
prime_factors(N, known_factor) =
{
  my(found = concat(factor(known_factor)[, 1], factor(N / known_factor, 2^20)[, 1]));
  found = concat([if (f < 2^200, factor(f)[, 1]~, [f]) | f <- concat(found~, 1)]);
  Set(select(is_odd_prime, found));
}

\\ The order of G, or the largest prime factor if there is no G.
choose_order(E, N, known_factor, G) =
{
  my(candidates = [n | n <- prime_factors(N, known_factor), !G || has_order(E, G, n)]);
  if (#candidates, return(vecmax(candidates)));
  if (G, refuse("n: the generator's order is not an odd prime, or is too hard to find"));
  refuse(Str("n: found no odd prime factor of the curve's order, ", N));
}

\\ What is unknown is -1.
complete(a, b, gx, gy, n, h) =
{
  my(E = curve(a, b), G = 0, N);
  if (gx >= 0,
    G = if (gy >= 0, [element(gx), element(gy)], point(E, gx));
    if (!G, refuse("gx: the curve has no point with this x"));
    if (!ellisoncurve(E, G), refuse("gy: the point is not on the curve")));
  if (n >= 0 && !is_odd_prime(n), refuse("n: the number is not prime"));

  say("progress", "counting points");
  N = if (n > 0 && n^2 > 16 * q, round((q + 1) / n) * n, ellcard(E));
  if (n < 0 && h >= 0 && (h == 0 || !is_odd_prime(N / h)),
    refuse(Str("h: wrong cofactor: the curve's order, ", N, ", is not h times an odd prime")));
  if (n < 0, n = if (h > 0, N / h, choose_order(E, N, subfield_order(a, b), G)));
  if (N == 0 || N % n, refuse("n: this does not divide the curve's order"));
  report(a, b, n, if (h >= 0, h, N / n), if (G, G, generator(a, b, n, N / n)));
}
