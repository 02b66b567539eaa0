"""A small FastAPI application. Usage: python library_app.py PORT FILE, where FILE gets its OpenAPI description."""

import json
import sys
from pathlib import Path
from typing import Annotated

import uvicorn
from fastapi import Depends, FastAPI, Form, HTTPException, Query, UploadFile
from fastapi.security import APIKeyHeader
from pydantic import BaseModel


def check_key(key: Annotated[str, Depends(APIKeyHeader(name="X-Api-Key"))]) -> None:
    if key != "k-5d1c9e77a0b34f12":
        raise HTTPException(401, "wrong key")


app = FastAPI(dependencies=[Depends(check_key)], generate_unique_id_function=lambda route: route.name)


class Book(BaseModel):
    title: str
    tags: list[str] = []


books: dict[str, Book] = {}


@app.put("/books/{code}")
def save_book(code: str, book: Book) -> Book:
    """Add a book to the shelf, or replace it."""
    books[code] = book
    return book


@app.get("/books/{code}")
def get_book(code: str) -> Book:
    """Get one book by its code."""
    if code not in books:
        raise HTTPException(404, f"no book {code}")
    return books[code]


@app.get("/books")
def list_books(tags: Annotated[list[str], Query(alias="filter[tag]")]) -> list[Book]:
    """List the books that have all of some tags."""
    return [book for book in books.values() if set(tags) <= set(book.tags)]


@app.delete("/books/{code}", status_code=204)
def delete_book(code: str) -> None:
    """Take a book off the shelf."""
    del books[code]


@app.post("/loans")
def create_loan(reader: Annotated[str, Form()], days: Annotated[int, Form()]) -> dict[str, str]:
    """Lend a book to a reader."""
    return {"loan": f"{reader} for {days} days"}


@app.post("/reviews")
async def upload_review(review: UploadFile) -> dict[str, str]:
    """Upload a reader's review."""
    content = await review.read()
    return {"review": content.decode()}


Path(sys.argv[2]).write_text(json.dumps(app.openapi()), encoding="utf-8")
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
