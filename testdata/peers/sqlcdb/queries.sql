-- name: CreateUsers :copyfrom
INSERT INTO users (id) VALUES ($1);

-- name: UsersAfter :many
SELECT id FROM users WHERE id > $1 ORDER BY id LIMIT 100;

-- name: CreateOrder :one
INSERT INTO orders (id, user_id, event_id) VALUES ($1, $2, $3) RETURNING *;
