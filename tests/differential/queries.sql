SELECT count(*), sum(i), max(s), count(DISTINCT n), avg(m), min(i) + 1, count(i, n) FROM t
SELECT i + 1, -n, NOT b, i IS NULL, n IN (1, 2), s LIKE 'a%', if(b, 1, 2), round(r), substr(s, 2), 1.50, 'x', NULL FROM t
SELECT CAST(n AS STRING), CAST(n + 1 AS BIGINT), st.p, ai[0], n BETWEEN 1 AND 2, n <> 1, s || u, CASE WHEN b THEN 1 END FROM t
SELECT floor(r), ceil(r), sqrt(4), abs(n), n div 2, n % 2, coalesce(n, 0), year(dt), length(s), b AND b OR b, trim(s) FROM t
SELECT id, n IN (SELECT y FROM t WHERE id < 20) AS a, n NOT IN (SELECT y FROM t) AS b, n NOT IN (SELECT 1) AS c FROM t
SELECT id FROM t WHERE (n IN (SELECT y FROM t WHERE y IS NULL OR y = 1)) IS NULL
SELECT id FROM t WHERE n NOT IN (SELECT y FROM t WHERE y > 2) OR b
SELECT id FROM t WHERE NOT (n IN (SELECT y FROM t) AND b)
SELECT id FROM t WHERE n NOT IN (SELECT y FROM t WHERE id < 0)
SELECT id FROM t WHERE (n, b) IN (SELECT y, b FROM t)
SELECT id FROM t WHERE (n, g) NOT IN (SELECT y, g FROM t WHERE id < 30)
SELECT id FROM t WHERE ns IN (SELECT y FROM t)
SELECT id, (SELECT count(*) FROM t x WHERE x.n = t.n) AS c, (SELECT max(m) FROM t) AS top FROM t
SELECT id FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE a.n = b.y AND a.id < b.id) AND NOT EXISTS (SELECT * FROM t c WHERE c.id = a.i)
SELECT * FROM (SELECT id, n, s FROM t WHERE id < 9) a JOIN (SELECT id AS j, n FROM t WHERE id > 40) b USING (n)
SELECT * FROM (SELECT id, n FROM t WHERE id < 9) a FULL JOIN (SELECT l AS n, id AS j FROM t WHERE id > 40) b USING (n)
SELECT n, a.n AS an, b.n AS bn FROM (SELECT id, n FROM t WHERE id < 9) a RIGHT JOIN (SELECT y AS n FROM t) b USING (n)
SELECT b.* FROM (SELECT id, n FROM t WHERE id < 9) a LEFT JOIN (SELECT id AS j, y AS n FROM t) b USING (n)
SELECT * FROM (SELECT id, n FROM t) a NATURAL JOIN (SELECT g AS id, n, s FROM t) b
SELECT * FROM (SELECT id, n FROM t) a LEFT ANTI JOIN (SELECT y AS n FROM t) b USING (n)
SELECT a.id, b.id AS j FROM t a JOIN t b ON a.d = b.f AND a.id < 20
SELECT a.id, b.id AS j FROM t a LEFT JOIN t b ON a.ns = b.n AND b.b WHERE a.id < 30
SELECT a.id, b.id AS j FROM t a, t b WHERE a.m = b.y AND a.ai <=> b.ai
SELECT d, count(*) AS c FROM t GROUP BY d
SELECT ai, st, count(*) AS c FROM t GROUP BY ai, st
SELECT DISTINCT f, b FROM t
SELECT DISTINCT n % 2 AS p FROM t ORDER BY p DESC LIMIT 2
SELECT b, n, grouping(b) AS x, grouping_id(b, n) AS y, sum(id) AS z FROM t GROUP BY CUBE (b, n)
SELECT b, n, count(n) AS c FROM t GROUP BY GROUPING SETS ((b), (b, n), ())
SELECT b, count(*) AS c FROM t WHERE id < 0 GROUP BY b WITH ROLLUP
SELECT n + 1 AS p, b, max(id) AS c FROM t GROUP BY ALL
SELECT g, sum(id) AS id FROM t GROUP BY g HAVING id > 300 AND sum(id) < 400
SELECT -g AS g, count(*) AS c FROM t GROUP BY g HAVING g > 3
SELECT g FROM t GROUP BY g ORDER BY sum(id) DESC, g LIMIT 3
SELECT -id AS id FROM t ORDER BY id LIMIT 3
SELECT max(n) AS top FROM t HAVING count(*) > 1
SELECT count(*) AS c, sum(i) AS s, avg(m) AS a, collect_set(s) AS l, stddev(r) AS d, first(s) AS f FROM t WHERE id < 0
SELECT g, sum(id) AS s, rank() OVER (ORDER BY sum(id) DESC) AS r, sum(sum(id)) OVER () AS total FROM t GROUP BY g
SELECT id FROM t ORDER BY ai DESC, st, id LIMIT 9 OFFSET 2
SELECT id FROM t ORDER BY d, id LIMIT 30
SELECT id FROM t LIMIT 4
SELECT id FROM (SELECT * FROM t ORDER BY s DESC, id LIMIT 20) WHERE b LIMIT 3
SELECT n FROM t UNION SELECT m FROM t UNION ALL SELECT NULL
SELECT dt AS x FROM t UNION SELECT ts FROM t
SELECT n FROM t INTERSECT ALL SELECT y FROM t
SELECT n FROM t EXCEPT ALL SELECT y FROM t
(SELECT id FROM t ORDER BY id DESC LIMIT 2) UNION ALL (SELECT g FROM t ORDER BY id LIMIT 2) ORDER BY 1 LIMIT 3
WITH a (x) AS (SELECT n FROM t), b AS (SELECT x, count(*) AS c FROM a GROUP BY x) SELECT * FROM b WHERE c = (SELECT max(c) FROM b)
SELECT * FROM VALUES (1, 'a'), (2.5, NULL) AS v (p, q)
SELECT id, explode(mp) FROM t
SELECT id, posexplode_outer(at) FROM t
SELECT id, e, f.col FROM t LATERAL VIEW explode(ai) x AS e LATERAL VIEW OUTER explode(at) f WHERE id < 20
SELECT id, inline(array(st, st)) FROM t WHERE id < 9
SELECT stack(2, n, s, i) FROM t WHERE id < 5
SELECT g, explode(collect_list(n)) AS e FROM t GROUP BY g
SELECT st.*, array(st).t AS ts FROM t
SELECT * FROM (SELECT g, n, id FROM t) PIVOT (count(id) FOR n IN (1, 2 AS two, 99))
SELECT * FROM (SELECT g, b, id, s FROM t) PIVOT (count(id) AS c, max(s) FOR b IN (true, false))
SELECT n + 1 AS a, a * 2 AS n, n + a AS c FROM t
SELECT transform(ai, x -> transform(ai, y -> x + y + n)) AS v, filter(array(st), x -> x.p = 1) AS w FROM t
SELECT sequence(dt, dt + 70, INTERVAL 1 MONTH) AS a, sequence(ts, ts + INTERVAL 3 HOURS, INTERVAL 2 HOURS) AS b FROM t
SELECT split(s, '') AS a, split(s, '', 2) AS b FROM t
SELECT id, count(*) OVER (ORDER BY ts RANGE BETWEEN INTERVAL 1 DAY PRECEDING AND CURRENT ROW) AS c FROM t
SELECT id, sum(id) OVER (ORDER BY m RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS c FROM t
SELECT '\u00e9\101\z\0' AS a, r'\n' AS b, 'a' "b" AS c, X'41' AS d, 1e1 AS e, 1.e1BD AS f, -2147483648 AS g, .5 AS h, 00.10 AS i
SELECT id, first(n, true) OVER (PARTITION BY g ORDER BY id) AS a, CAST(l AS FLOAT) / 10 AS b, -CAST(l AS FLOAT) + 0D AS c FROM t
SELECT (n * n * n + y - h) * (n + 1) BETWEEN y AND i AS a, nullif((n * n * n + y - h) * (n + 1), 0) AS b FROM t
SELECT id, lag(s, 2, 'none') OVER w AS a, lead(m, 1, 0) IGNORE NULLS OVER w AS b, lag(n, 0) OVER w AS c FROM t WINDOW w AS (ORDER BY id)
SELECT id, (SELECT max(x.id) FROM t x WHERE x.g = t.g AND x.b) AS m FROM t WHERE n IN (SELECT y FROM t z WHERE z.g = t.g)
SELECT g, (SELECT count(*) FROM t x WHERE x.n = 1) + count(*) AS c FROM t GROUP BY g HAVING max(id) > (SELECT avg(id) FROM t)
SELECT n + 1 AS a, (n + 1) * 2 AS b, st.p AS p, count(*) AS c FROM t GROUP BY n + 1, st.p
SELECT 1 AS one, NULL AS nothing, count(*) AS c, max(NULL) AS m, sum(NULL) AS s FROM t GROUP BY 1, 2
SELECT count(DISTINCT d) AS a, count(DISTINCT st) AS b, avg(DISTINCT m) AS c, stddev(DISTINCT n) > 2 AS d, count(DISTINCT 1) AS e, count(NULL) AS f FROM t
SELECT a.id, b.c FROM t a LEFT JOIN (SELECT n, 1 AS c FROM t WHERE id < 5) b ON a.n = b.n WHERE nvl(b.c, 0) + size(NULL) < 1
SELECT a.id, size(b.ai) AS s FROM t a LEFT JOIN t b ON a.id = b.i WHERE size(b.ai) < 1 AND hash(b.s) <> 0
SELECT id, max(d) OVER () AS top, min(f) OVER (PARTITION BY d) AS low, sum(l) OVER () AS total FROM t
SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY b ORDER BY n, id) AS r FROM t) WHERE r <= 2
SELECT id FROM t WHERE d > 1e300 OR f = double('NaN') OR d IN (0.0, 1.1) OR s > 'z'
SELECT id FROM t WHERE i + 1 < i OR y * y < 0 OR l - 1 > l
