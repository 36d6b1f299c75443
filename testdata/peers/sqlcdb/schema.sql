CREATE TABLE users (id uuid PRIMARY KEY);

CREATE TABLE orders (
    id text COLLATE "C" PRIMARY KEY,
    user_id uuid REFERENCES users,
    event_id bytea NOT NULL
);
