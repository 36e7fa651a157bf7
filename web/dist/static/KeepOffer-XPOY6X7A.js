import{a as o}from"/static/chunk-U6U7FLJU.js";import"/static/chunk-UBU5SSF4.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-TIVO4ZWU.js";export{o as KeepOffer};
