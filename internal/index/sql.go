package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"hash/fnv"
)

// Statements are short, so none takes a context: the driver would start a goroutine for each.

func (x *Index) script(statements string) error {
	_, err := x.conn.ExecContext(context.Background(), statements)
	return err
}

func (x *Index) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := x.statements[query]; ok {
		return statement, nil
	}
	statement, err := x.conn.PrepareContext(context.Background(), query)
	if err == nil {
		x.statements[query] = statement
	}
	return statement, err
}

// exec does nothing once a write has failed: SQLite may have ended the transaction by itself,
// and the rest of it must not be committed piecemeal.
func (x *Index) exec(query string, args ...any) error {
	if x.failed != nil {
		return x.failed
	}
	statement, err := x.prepare(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	x.failed = err
	return err
}

// each scans every row into columns and then calls visit.
func (x *Index) each(query string, args, columns []any, visit func() error) error {
	statement, err := x.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return damage(err)
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// get scans one row, and leaves columns as they are when there is none.
func (x *Index) get(query string, args []any, columns ...any) error {
	return x.each(query, args, columns, func() error { return nil })
}

// decode reads a JSON column. An absent one leaves value as it is.
func decode(column []byte, value any) error {
	if column == nil {
		return nil
	}
	return damage(json.Unmarshal(column, value))
}

// encode writes a JSON column. No stored type holds a value that JSON cannot.
func encode(value any) string {
	column, _ := json.Marshal(value)
	return string(column)
}

func damage(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errDamaged, err)
}

func hash[T string | []byte](data T) int64 {
	sum := fnv.New64a()
	sum.Write([]byte(data))
	return int64(sum.Sum64())
}
