BEGIN TRANSACTION;
CREATE TABLE announcements (number INTEGER PRIMARY KEY, message TEXT, exercise TEXT);
INSERT INTO "announcements" VALUES(1,'Heard already','');
INSERT INTO "announcements" VALUES(2,'Break at ten','');
CREATE TABLE attempts (
    learner INTEGER, exercise TEXT, solved_at REAL, seconds REAL, hints INTEGER,
    solution_seen INTEGER, PRIMARY KEY (learner, exercise)
) WITHOUT ROWID;
INSERT INTO "attempts" VALUES(1,'first-toleration',1.79821825387188911436e+09,0.2,1,0);
CREATE TABLE learners (
    id INTEGER PRIMARY KEY,
    token_digest TEXT UNIQUE,            -- NULL once the learner has left
    name TEXT NOT NULL UNIQUE,           -- with a number added if another had it first
    exercise TEXT NOT NULL DEFAULT '',
    unmet TEXT NOT NULL DEFAULT '{}',  -- JSON: each goal's text, and since when
    hand_at REAL,
    note TEXT NOT NULL DEFAULT '',
    reports INTEGER NOT NULL DEFAULT 0,
    seen_at REAL NOT NULL
);
INSERT INTO "learners" VALUES(1,'1d1691a306849c37e722f994f6bdf16c7d79160dd3b26db8f3a2db4de98595fc','Seat 01','first-toleration','{}',NULL,'',2,1.79821825431778621671e+09);
CREATE TABLE receipts (learner INTEGER, report TEXT, PRIMARY KEY (learner, report)) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(1,'3f8ea011da391040d81b524b');
INSERT INTO "receipts" VALUES(1,'f2a59838fb72a1104ec834b6');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('code','THR6-8YT4');
INSERT INTO "settings" VALUES('instructor_key','QPul-f8YVmvSyOPflPt_L54DBbDGuspG');
INSERT INTO "settings" VALUES('projector_key','EJXjQ47xtvmg4zWb');
INSERT INTO "settings" VALUES('port','39461');
INSERT INTO "settings" VALUES('plan','{"title": "Taints", "exercises": ["first-toleration", "taint-gpu-node"]}');
COMMIT;
PRAGMA user_version = 1;
