import{a as o}from"/static/chunk-B3HL3MMO.js";import"/static/chunk-WTDKSV75.js";export{o as HeadStarts};
