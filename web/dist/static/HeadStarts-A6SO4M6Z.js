import{a as o}from"/static/chunk-EAXPNXLI.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-TIVO4ZWU.js";export{o as HeadStarts};
