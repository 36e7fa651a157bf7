import{a as o}from"/static/chunk-III2JZ5Q.js";import"/static/chunk-ZNJS5XSX.js";export{o as QrCode};
