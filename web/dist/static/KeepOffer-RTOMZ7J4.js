import{a as o}from"/static/chunk-RFUYPC2Q.js";import"/static/chunk-IJBQXQV7.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-RHEYKRYJ.js";export{o as KeepOffer};
