// The syntax of noisec scripts. docs/language.md gives the meaning.
grammar Noise;

// A script is a run of pieces, each of which starts at a declaration's keyword. They are parsed one
// at a time, so that an error in one hides nothing in the others.
//
// A piece is a `declaration` and then an `ending`. One rule for both would let `a (b)` be read in
// two ways, and each bracket would send the parser looking ahead for its partner.
ending: ';'* (expression ';'*)? EOF;

declaration
    : 'edition' NUMBER                                                       # edition
    | 'import' (module=NAME | path=STRING) ('as' alias=NAME)?                # importModule
    | 'param' name=NAME (':' type=NAME)? '=' initial=expression
        ('in' '[' low=expression ',' high=expression ','? ']')?              # parameter
    | (keyword='let' name=NAME | keyword='output' name=NAME (':' type=NAME)?)
      '=' expression                                                       # field
    | 'fn' NAME '(' (formal (',' formal)* ','?)? ')' ('=' expression | body) # function
    ;

formal: NAME ('=' expression)?;

body: '{' (statement | ';')* 'return' expression ';'* '}';

statement
    : keyword=('let' | 'var') NAME '=' expression                            # local
    | NAME selector*
        op=('=' | '+=' | '-=' | '*=' | '/=' | '%=' | '&=' | '|=' | '<<=' | '>>=')
        expression                                                           # assignment
    | 'for' NAME 'in' expression '{' (statement | ';')* '}'                  # repetition
    ;

selector: '[' expression ']' | '.' NAME;

// From the tightest binding to the loosest.
expression
    : expression '(' arguments? ')'                                          # call
    | expression '[' expression ']'                                          # subscript
    | expression '.' NAME                                                    # member
    | op=('-' | '+' | '~') expression                                        # unary
    | expression op=('*' | '/' | '%') expression                             # binary
    | expression op=('+' | '-') expression                                   # binary
    | expression op=('<<' | '>>') expression                                 # binary
    | expression op='&' expression                                           # binary
    | expression op='|' expression                                           # binary
    | expression op=('<' | '<=' | '>' | '>=' | '==' | '!=') expression       # binary
    | op='not' expression                                                    # unary
    | expression op='and' expression                                         # binary
    | expression op='or' expression                                          # binary
    | 'if' expression 'then' expression 'else' expression                    # conditional
    | 'stack' '{' (layer | ';')* '}'                                         # stack
    | '[' (expression (',' expression)* ','?)? ']'                           # array
    | '(' expression ')'                                                     # parenthesized
    | NUMBER                                                                 # number
    | NAME                                                                   # reference
    ;

arguments: argument (',' argument)* ','?;
argument: (NAME ':')? expression;

layer: 'layer' NAME '=' expression ('with' setting (',' setting)*)? ','?;
setting: NAME ':' expression;

NUMBER: '0' [xX] [0-9a-fA-F]+ | (DIGITS ('.' DIGITS?)? | '.' DIGITS) ([eE] [+-]? DIGITS)? [fF]?;
NAME: [a-zA-Z_] [a-zA-Z_0-9]*;
STRING: '"' ~["\r\n]* '"';
COMMENT: '#' ~[\r\n]* -> skip;
SPACE: [ \t\r\n\f]+ -> skip;

// What people bring from other languages. No rule takes these; they exist to be explained.
FOREIGN: '^' | '^=' | '//' | '/*' | '**' | '&&' | '||' | '!' | '?' | '++';
BAD_NUMBER: NUMBER [a-zA-Z_.] [a-zA-Z_0-9.]*;
BAD_STRING: '"' ~["\r\n]*;
BAD_CHARACTER: .;

fragment DIGITS: [0-9]+;
