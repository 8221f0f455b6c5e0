PRAGMA application_id = 1752327027;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
    pseudonym TEXT NOT NULL, number INTEGER NOT NULL, position INTEGER NOT NULL,
    question TEXT NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (pseudonym, number, position));
INSERT INTO "answers" VALUES('P74275',1,0,'Why?','=because');
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "facts" VALUES('plan 1','{"game": "humble", "treatments": [["Standard", {"rounds": 3}]], "pairing": "random", "bot": "random", "opponent": "random", "seconds": 10, "anonymous": true, "questions": ["Why?"]}');
INSERT INTO "facts" VALUES('plan 2','{"game": "matrix", "treatments": [["Hunt", {"game": "stag-hunt"}], ["Dilemma", {"game": "prisoners-dilemma"}]], "pairing": "random", "bot": "random", "opponent": "random", "seconds": 30, "anonymous": true, "questions": []}');
INSERT INTO "facts" VALUES('state','{"number": 2, "joining": true, "paused": false, "closing": false, "revealed": false, "ended": false}');
INSERT INTO "facts" VALUES('keys','{"code": "BCDFG", "console": "test-console", "projector": "test-projector"}');
INSERT INTO "facts" VALUES('used','1798190000.0');
CREATE TABLE moves (
    table_id INTEGER NOT NULL, position INTEGER NOT NULL, seat INTEGER NOT NULL, move TEXT NOT NULL,
    why TEXT NOT NULL, seconds REAL NOT NULL, PRIMARY KEY (table_id, position)) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,1,'2','chosen',4.5);
INSERT INTO "moves" VALUES(1,2,0,'0','chosen',4.5);
INSERT INTO "moves" VALUES(1,3,1,'4','chosen',0.0);
INSERT INTO "moves" VALUES(1,4,0,'5','timeout',10.0);
INSERT INTO "moves" VALUES(1,5,1,'5','chosen',0.0);
INSERT INTO "moves" VALUES(1,6,0,'2','moved on',0.0);
INSERT INTO "moves" VALUES(2,1,1,'5','bot''s seat',0.0);
INSERT INTO "moves" VALUES(2,2,0,'1','chosen',1.5);
INSERT INTO "moves" VALUES(2,3,1,'5','bot''s seat',0.0);
INSERT INTO "moves" VALUES(2,4,0,'2','chosen',1.5);
INSERT INTO "moves" VALUES(2,5,1,'2','bot''s seat',0.0);
INSERT INTO "moves" VALUES(2,6,0,'3','chosen',1.5);
INSERT INTO "moves" VALUES(3,1,1,'"stag"','chosen',0.0);
INSERT INTO "moves" VALUES(4,1,1,'"cooperate"','bot''s seat',0.0);
CREATE TABLE students (
    pseudonym TEXT PRIMARY KEY, token_hash TEXT NOT NULL UNIQUE, nickname TEXT NOT NULL,
    treatment TEXT NOT NULL, removed INTEGER NOT NULL);
INSERT INTO "students" VALUES('P71795','e0cca2965509df678c8064f5e0b9076016fa752f88a6c749768db83479450cc5','nick 1','Hunt',0);
INSERT INTO "students" VALUES('P74275','84e0c0eafaa95a34c293f278ac52e45ce537bab5e752a00e6959a13ae103b65a','Zoë','Hunt',0);
INSERT INTO "students" VALUES('P71565','d2b1f1d83f0ad4f52dec8a1e2091f5c94ffad00ed3528362353fbe97aacd0187','nick 2','Dilemma',0);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, number INTEGER NOT NULL, treatment TEXT NOT NULL, record TEXT NOT NULL);
INSERT INTO "tables" VALUES(1,1,'Standard','{
 "format": "hrcourse-record",
 "version": 1,
 "game": "humble",
 "note": "",
 "settings": {"rounds": 3, "tokens": 5, "capital": 100, "most_points": 2, "stake": 10, "draw_fee": 5, "token_fee": 2, "token_reward": 1, "lucky_winner": 10, "lucky_loser": 20, "lucky_limit": 12, "streak_limit": 4, "bankruptcy": true},
 "seed": 4584364784873193,
 "players": [{"kind": "person", "name": "P71795", "mystery": false}, {"kind": "person", "name": "P74275", "mystery": false}],
 "moves": [
 ]
}
');
INSERT INTO "tables" VALUES(2,1,'Standard','{
 "format": "hrcourse-record",
 "version": 1,
 "game": "humble",
 "note": "",
 "settings": {"rounds": 3, "tokens": 5, "capital": 100, "most_points": 2, "stake": 10, "draw_fee": 5, "token_fee": 2, "token_reward": 1, "lucky_winner": 10, "lucky_loser": 20, "lucky_limit": 12, "streak_limit": 4, "bankruptcy": true},
 "seed": 5049825784667836,
 "players": [{"kind": "person", "name": "P71565", "mystery": false}, {"kind": "bot", "name": "random", "mystery": false}],
 "moves": [
 ]
}
');
INSERT INTO "tables" VALUES(3,2,'Hunt','{
 "format": "hrcourse-record",
 "version": 1,
 "game": "matrix",
 "note": "",
 "settings": {"game": "stag-hunt", "rounds": 50, "uncertain": false, "swap": false},
 "seed": 134642217946393,
 "players": [{"kind": "person", "name": "P71795", "mystery": false}, {"kind": "person", "name": "P74275", "mystery": false}],
 "moves": [
 ]
}
');
INSERT INTO "tables" VALUES(4,2,'Dilemma','{
 "format": "hrcourse-record",
 "version": 1,
 "game": "matrix",
 "note": "",
 "settings": {"game": "prisoners-dilemma", "rounds": 50, "uncertain": false, "swap": false},
 "seed": 6988635631078602,
 "players": [{"kind": "person", "name": "P71565", "mystery": false}, {"kind": "bot", "name": "random", "mystery": false}],
 "moves": [
 ]
}
');
COMMIT;
